"""Joins a hub's network namespace to each of the others by a link that delays and loses IP packets.

It does what netem does, which some kernels lack. TCP runs over it unchanged, so a lost packet costs what it would on
a real network.

    links.py DELAY_MS LOSS HUB OTHER...

Link N is 10.77.N.1 in the hub and 10.77.N.2 in the other. Each line of input is "cut N", "mend N" or "count", and is
answered with the bytes that each link has carried.
"""

import fcntl, json, os, random, select, struct, subprocess, sys, time
from collections import deque

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000
delay, loss, hub, others = float(sys.argv[1]) / 1000, float(sys.argv[2]), sys.argv[3], sys.argv[4:]


def open_tun(namespace, link, side):
    tun = os.open("/dev/net/tun", os.O_RDWR)
    name = f"som{os.getpid()}-{link}-{side}"
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN | IFF_NO_PI))
    for command in (
        f"link set {name} netns {namespace}",
        f"-n {namespace} address add 10.77.{link}.{side}/24 dev {name}",
        f"-n {namespace} link set {name} up",
        f"-n {namespace} link set lo up",
    ):
        subprocess.run(["ip", *command.split()], check=True)
    return tun


peers = {}
for link, other in enumerate(others):
    near, far = open_tun(hub, link, 1), open_tun(other, link, 2)
    peers[near], peers[far] = (link, far), (link, near)

chance, cut, carried, in_flight = random.Random(1), set(), [0] * len(others), deque()
while True:
    wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else None
    for ready in select.select([0, *peers], [], [], wait)[0]:
        if ready == 0:
            word, *links = os.read(0, 64).split() or sys.exit()
            cut = (cut | set(map(int, links))) if word == b"cut" else (cut - set(map(int, links)))
            print(json.dumps(carried), flush=True)
            continue
        (link, to), packet = peers[ready], os.read(ready, 65536)
        carried[link] += len(packet)
        if link not in cut and chance.random() >= loss:
            in_flight.append((time.monotonic() + delay, to, packet))
    while in_flight and in_flight[0][0] <= time.monotonic():
        os.write(*in_flight.popleft()[1:])
