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
    {"scheduling",
     {"grid=1,33,1025 block=1,33,96,5x7,3x5x7 work=17 variant=any-grid", "work=1 block=1000"}},
    {"coalescing", {"n=1,31,33,10007 stride=1,3,32,4096 offset=0,33 block=33,1024"}},
    {"divergence", {"n=1,31,33,10007 paths=1,2,3,32 work=17 block=32,96,1024"}},
    {"barriers", {"n=1,31,33,1025,10007 block=2,33,256,1024"}},
    {"bank-conflicts", {"n=1,33,1025 work=17 stride=0,1,31,128 block=32,96,1024"}},
    {"map-reduce", {"n=1,2,31,33,1025,30011 block=1,96,1024"}},
    {"histogram", {"n=1,15,17,1025,100003 data=uniform,skewed,constant block=1,96,1024"}},
    {"scan",
     {"n=1,31,33,1025,16385,50021 block=32,96,1024", "n=1025 block=2,33",
      "n=700001 variant=tuned"}},
    {"compaction", {"n=1,31,33,1025,16385 keep=0,0.3,1 block=32,96", "n=700001 variant=tuned"}},
    {"convolution",
     {"n=1,33 radius=1,15 tile=8,32", "rows=1,67 cols=101 radius=2 tile=16 filter=edges"}},
    {"registers", {"n=1,33,1025 work=1,3 max-registers=24,255 block=33,256"}},
    {"matmul",
     {"n=1,31,33 tile=4,16,32", "m=100 n=37 k=53", "m=129 n=132 k=12", "m=1,1025 n=3 k=5",
      "m=2 n=3 k=1009", "m=256 n=512 k=16,80 variant=tuned", "m=130 n=260 k=50 variant=tuned"}},
    {"cpu-vs-gpu", {"n=1,31,113,10007"}},
    {"occupancy", {"n=1,33,1025,1000003 loads=1,3,8 warps=1,32"}},
    {"memory-latency", {"bytes=256,1000,100003"}},
    {"roofline", {"n=1,33,10007 intensity=0.25,4.25"}},
    {"precision", {"n=1,33,2049,30011 work=1,2032"}},
    {"tensor-cores", {"n=1,15,33,136,257", "n=4,2500,2502 variant=mma,tuned"}},
    {"transfers", {"n=1,33,100003"}},
    {"streams", {"n=1,33,100003 work=17 streams=1,3,64"}},
    {"launch-overhead", {"n=1,1025 launches=1,17"}},
    {"dynamic-parallelism", {"n=1,33,257,1001 work=2,100"}},
    {"opencl", {"n=1,31,257,1089,70001"}},
};

}  // namespace gpulab::test
