# SPDX-License-Identifier: GPL-2.0
"""The labs: making starters, and grading work. docs/teaching.md describes both."""
