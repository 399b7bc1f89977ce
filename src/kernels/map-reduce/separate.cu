// The tree's levels now stay inside the blocks, in a kernel borrowed from the reduction lab. But
// the map, the minimum and the maximum are still three passes: the squares are written once and
// read twice.
#include "../reduction/grid-stride.cu"
#include "square.cuh"
