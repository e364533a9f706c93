# SPDX-License-Identifier: GPL-2.0
"""The make targets. Each returns its exit status."""
