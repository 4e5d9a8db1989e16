"""Times one job in MiniSom or SciPy and prints its samples per CPU second. Run by peers.js."""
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


def seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


prepare = {"minisom": minisom, "scipy": tree}[peer]
print(len(data) / min(seconds(prepare()) for _ in range(3)))
