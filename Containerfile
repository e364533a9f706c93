# SPDX-License-Identifier: GPL-2.0
# Debian 13 with the project's tools. make builds and runs it by itself on a host
# that is not Debian 12 or 13, and .devcontainer gives it to an editor.
ARG BASE=docker.io/library/debian:13
ARG GRADER_BASE=scratch

# What make run, make test and the labs need.
FROM $BASE AS everyday
ENV CONTAINER=0 LANG=C.UTF-8
COPY scripts/host/lib.sh scripts/host/need scripts/host/packages /opt/hanoi/
RUN /opt/hanoi/need python cc client module unpack vm vm-native kernel test man gdb labs bench compat

FROM everyday AS prover
RUN /opt/hanoi/need prove

# What every other target needs.
FROM prover AS complete
RUN /opt/hanoi/need vm-amd64 vm-arm64 cross-i386 cross-arm64 clang fuzz lint sparse deb packaging

# For make autograder. Gradescope chooses the base, which is not Debian. So the whole of
# Debian goes in a folder, which scripts/autograder/relocate makes work from there.
FROM everyday AS relocated
RUN apt-get install -y -qq --no-install-recommends patchelf >/dev/null
COPY scripts/autograder/relocate /opt/hanoi/
RUN /opt/hanoi/relocate
COPY build/autograder /opt/hanoi/grader
RUN /opt/hanoi/relocate /opt/hanoi/grader/cache/debug-*

FROM $GRADER_BASE AS autograder
COPY --from=relocated /opt/hanoi/debian /opt/hanoi/debian
COPY --from=relocated /opt/hanoi/grader /opt/hanoi/grader
COPY scripts/autograder/run_autograder /autograder/
