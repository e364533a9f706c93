# SPDX-License-Identifier: GPL-2.0
"""What the make targets run. Each layer uses only those to its right:

    targets  ->  course, suites  ->  session, results  ->  guest  ->  kernels, cache, debian
"""
