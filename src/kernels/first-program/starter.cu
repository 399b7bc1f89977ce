// gpulab: lab=first-program
//
// Use the GPU to replace each element x of h_data by 2 * x + 1. The check runs your program with
// several values of n. For n = 1000 it must print: first 1 last 1999 sum 1000000
//
// `gpulab exec first-program.cu` runs your program, and `gpulab check` checks it. Add --hint for
// help.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void make_odd(int* data, int n) {
  // Your code.
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000;
  std::vector<int> h_data(n);
  for (int i = 0; i < n; ++i) h_data[i] = i;

  // 1. Allocate device memory for n ints.
  // 2. Copy h_data.data() to it.
  // 3. Launch make_odd, with a thread for each element.
  // 4. Copy the result back to h_data.data().
  // 5. Free the device memory.

  long long sum = 0;
  for (int i = 0; i < n; ++i) sum += h_data[i];
  printf("first %d last %d sum %lld\n", h_data[0], h_data[n - 1], sum);
}
