# SPDX-License-Identifier: GPL-2.0
# Debian 13 with the project's tools. make builds and runs it by itself on a host
# that is not Debian 12 or 13, and .devcontainer gives it to an editor.
ARG BASE=docker.io/library/debian:13

# What make run, make test and most other targets need.
FROM $BASE AS everyday
ENV CONTAINER=0 HANOI_IN_CONTAINER=1 LANG=C.UTF-8
COPY scripts/host/lib.sh scripts/host/need scripts/host/packages /opt/hanoi/
RUN /opt/hanoi/need python cc client module unpack vm vm-native kernel test man gdb \
	patch sandbox sparse bench hardware vm-i386 cross-i386

FROM everyday AS prover
RUN /opt/hanoi/need prove

# What every other target needs.
FROM prover AS complete
RUN /opt/hanoi/need vm-amd64 vm-arm64 cross-arm64 clang fuzz coverage lint deb packaging site browser \
	ccache
