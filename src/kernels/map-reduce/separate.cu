// The levels of the tree now run inside each block, using a kernel from the reduction lab. But the
// map, the minimum and the maximum are still three passes, so the squares are written once and read
// twice.
#include "../reduction/grid-stride.cu"
#include "square.cuh"
