"""The detector's two passes over an image."""

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats


@compiled
def tally(instances: NDArray[np.int32], depth_m: NDArray[np.float32], range_m: float, kinds: int) -> Floats:
    """For each instance: its pixels in range, and their sums of depth, of depth by column and of depth by row.

    Columns and rows are counted from the middle of the image.
    """
    height, width = instances.shape
    sums = np.zeros((kinds, 4))
    for row in range(height):
        column = 0
        while column < width:
            instance, count, depth_sum, right_sum = instances[row, column], 0, 0.0, 0.0
            while column < width and instances[row, column] == instance:
                if depth_m[row, column] < range_m:
                    count += 1
                    depth_sum += depth_m[row, column]
                    right_sum += (column + (1 - width) / 2) * depth_m[row, column]
                column += 1
            if 0 <= instance < kinds:
                sums[instance, 0] += count
                sums[instance, 1] += depth_sum
                sums[instance, 2] += right_sum
                sums[instance, 3] += (row + (1 - height) / 2) * depth_sum
    return sums


@compiled
def renumber(
    instances: NDArray[np.int32], depth_m: NDArray[np.float32], range_m: float, numbers: NDArray[np.int16]
) -> NDArray[np.int16]:
    """Each pixel's instance's number, or -1 out of range."""
    masks = np.empty(instances.shape, np.int16)
    for row in range(instances.shape[0]):
        for column in range(instances.shape[1]):
            instance = instances[row, column]
            is_seen = 0 <= instance < len(numbers) and depth_m[row, column] < range_m
            masks[row, column] = numbers[instance] if is_seen else -1
    return masks
