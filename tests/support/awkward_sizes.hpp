#pragma once

#include <map>
#include <string>
#include <vector>

namespace gpulab::test {

// For each lab, parameters that trip careless kernels: one element, either side of a warp and a
// block, a large prime, shapes that are not square, and blocks that are not a power of two.
inline const std::map<std::string, std::vector<std::string>> awkward_sizes{
    {"vector-add", {"n=1,31,33,1025,100003 block=1,96,256,1024"}},
    {"particles", {"n=1,31,33,1025,10007 block=33,256,1024"}},
    {"transpose",
     {"n=1,31,33,132 tile=8,32,64", "rows=33,1025 cols=1,68 tile=16", "rows=1,4 cols=10007"}},
    {"reduction",
     {"n=1,31,33,1025,30011 block=32,96,256,1024", "n=1,33,10007 op=min,max block=64",
      "n=1025 block=2,33"}},
    {"matmul",
     {"n=1,31,33 tile=4,16,32", "m=100 n=37 k=53", "m=129 n=132 k=12", "m=1,1025 n=3 k=5",
      "m=2 n=3 k=1009"}},
};

}  // namespace gpulab::test
