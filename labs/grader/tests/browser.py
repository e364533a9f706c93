# SPDX-License-Identifier: GPL-2.0
"""Chromium, driven through its debugging pipe."""
import itertools
import json
import os
import socket
import time

from harness import process

QUIET = ('--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking '
         '--disable-component-update --disable-sync').split()


class Browser:
    """@errors has each script's error, and each file that could not be loaded or was not local."""

    def __init__(self):
        process.need('browser')
        self.errors, self._numbers, self._session, self._unread = [], itertools.count(1), {}, b''
        self._pipe, theirs = socket.socketpair()
        self._pipe.settimeout(120)
        options = [*QUIET, '--remote-debugging-pipe', f'--user-data-dir={process.scratch()}']
        if os.geteuid() == 0:
            options.append('--no-sandbox')
        self._child = process.start('sh', '-c', 'exec chromium "$@" 3<&0 4<&0 >/dev/null 2>&1', '-',
                                    *options, stdin=theirs.fileno())
        theirs.close()
        tab = self.call('Target.createTarget', url='about:blank')
        self._session = self.call('Target.attachToTarget', flatten=True, **tab)
        for domain in 'Runtime', 'Network', 'Page':
            self.call(f'{domain}.enable')
        self.call('Emulation.setFocusEmulationEnabled', enabled=True)

    def close(self):
        self._pipe.close()
        self._child.wait()

    def _receive(self):
        while b'\0' not in self._unread:
            data = self._pipe.recv(1 << 20)
            assert data, 'Chromium has ended'
            self._unread += data
        text, _, self._unread = self._unread.partition(b'\0')
        message = json.loads(text)
        event, details = message.get('method'), message.get('params', {})
        is_remote = details.get('request', {}).get('url', '').startswith('http')
        if event in ('Runtime.exceptionThrown', 'Network.loadingFailed') or is_remote:
            self.errors.append(message)
        return message

    def call(self, method, **params):
        request = {'id': next(self._numbers), 'method': method, 'params': params, **self._session}
        self._pipe.sendall(json.dumps(request).encode() + b'\0')
        while (reply := self._receive()).get('id') != request['id']:
            pass
        return reply['result']

    def value(self, expression):
        return self.call('Runtime.evaluate', expression=expression, returnByValue=True,
                         userGesture=True)['result'].get('value')

    def wait_for(self, expression):
        for _ in range(600):
            if found := self.value(expression):
                return found
            time.sleep(0.1)
        raise AssertionError(f'never true: {expression}')

    def open(self, file, width=1400, scheme='light'):
        self.call('Emulation.setDeviceMetricsOverride', width=width, height=800,
                  deviceScaleFactor=1, mobile=False)
        self.call('Emulation.setEmulatedMedia',
                  features=[{'name': 'prefers-color-scheme', 'value': scheme}])
        self.value('window.isOld = true')
        self.call('Page.navigate', url=file.as_uri())
        self.wait_for('!window.isOld && document.readyState == "complete"')
