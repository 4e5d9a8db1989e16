"""Times one job in MiniSom, SciPy or plain NumPy and prints its samples per CPU second. Run by peers.js."""
import sys
import time

import numpy as np

peer, mode, folder = sys.argv[1:4]
width, height, dimensions, radius = (int(word) for word in sys.argv[4:])
data, weights = (np.fromfile(f"{folder}/{name}", "<f4").astype(float).reshape(-1, dimensions) for name in ("data", "weights"))


def minisom():
    from minisom import MiniSom

    som = MiniSom(width, height, dimensions, sigma=radius, sigma_decay_function="inverse_decay_to_one")
    som._weights = weights.reshape(width, height, dimensions).copy()
    calls = {
        "online": lambda: som.train(data, len(data)),
        "batch": lambda: som.train_batch_offline(data, 1),
        "map": lambda: som.quantization(data),
    }
    return calls[mode]


def tree():
    from scipy.spatial import KDTree

    return lambda: KDTree(weights).query(data, workers=1)


def numpy_batch():
    """Ten epochs in float32, so that nearly all the work is OpenBLAS's matrix product."""
    from scipy.sparse import csr_array

    rows, count = data.astype(np.float32), len(data)
    y, x = np.divmod(np.arange(width * height), width)
    squared = ((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2).astype(np.float32)

    def train():
        nodes = weights.astype(np.float32)
        for epoch in range(10):
            half_lengths = (nodes * nodes).sum(1) / 2
            bmus = np.concatenate([(rows[i : i + 256] @ nodes.T - half_lengths).argmax(1) for i in range(0, count, 256)])
            sums = csr_array((np.ones(count, np.float32), (bmus, np.arange(count))), (len(nodes), count)) @ rows
            # Subnormal numbers would slow the product down.
            h = np.exp(np.maximum(squared / np.float32(-2 * radius ** (2 - epoch / 5)), -40))
            nodes = h @ sums / (h @ np.bincount(bmus, minlength=len(nodes)).astype(np.float32))[:, None]

    return train


def seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


prepare = {"minisom": minisom, "scipy": tree, "numpy": numpy_batch}[peer]
print((10 if peer == "numpy" else 1) * len(data) / min(seconds(prepare()) for _ in range(3)))
