# SPDX-License-Identifier: GPL-2.0
# make book adds the list of pages. The site must work when it is opened from a file.
site_name: Linux drivers with hanoi
site_url: ''
use_directory_urls: false
extra_css: [book.css]
extra:
  generator: false
theme:
  name: material
  custom_dir: theme
  font: false
  features: [content.code.copy, navigation.footer]
  palette:
    - media: '(prefers-color-scheme: light)'
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: '(prefers-color-scheme: dark)'
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}
markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences
  - sane_lists
  - toc: {permalink: true}
