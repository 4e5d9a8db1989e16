"""Times one epoch of a batch SOM in PyTorch and prints its rows per second. Run by index.js."""
import sys
import time

import torch
import torch.nn.functional as F

device = sys.argv[1]
width, height, dimensions, count, radius = (int(word) for word in sys.argv[2:])
# Every distance is worked out, so the time does not depend on the values.
rows = torch.rand(count, dimensions, device=device)
weights = torch.rand(width * height, dimensions, device=device)
reach = int(4.3 * radius)
bell = torch.exp(-torch.arange(-reach, reach + 1.0, device=device) ** 2 / (2 * radius**2))


def epoch():
    lengths = weights.square().sum(1)
    chunks = rows.split(max(1, 2**28 // len(weights)))
    winners = torch.cat([torch.addmm(lengths, chunk, weights.T, alpha=-2).argmin(1) for chunk in chunks])
    sums = torch.zeros(len(weights), dimensions + 1, device=device).index_add_(0, winners, F.pad(rows, (0, 1), value=1))
    planes = sums.T.reshape(-1, 1, height, width)
    planes = F.conv2d(planes, bell.view(1, 1, 1, -1), padding=(0, reach))
    planes = F.conv2d(planes, bell.view(1, 1, -1, 1), padding=(reach, 0))
    heard = planes.reshape(dimensions + 1, -1).T
    moved = torch.where(heard[:, -1:] > 0, heard[:, :-1] / heard[:, -1:], weights)
    # Reading a value waits for the device.
    return moved[0, 0].item()


def seconds():
    start = time.perf_counter()
    epoch()
    return time.perf_counter() - start


print(count / min(seconds() for _ in range(3)))
