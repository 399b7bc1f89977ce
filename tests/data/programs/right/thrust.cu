// Thrust's vectors, with a transform, a sort, a reduction and a scan.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>

struct Scramble {
  __host__ __device__ int operator()(int x) const { return (x * 37 + 11) % 1009; }
};

int main() {
  const int n = 500;
  thrust::host_vector<int> host(n);
  for (int i = 0; i < n; i++) host[i] = i;
  thrust::device_vector<int> values = host, sums(n);
  thrust::transform(values.begin(), values.end(), values.begin(), Scramble());
  thrust::sort(values.begin(), values.end());
  printf("sorted: %d %d %d\n", (int)values[0], (int)values[n / 2], (int)values[n - 1]);
  printf("sum: %d\n", thrust::reduce(values.begin(), values.end()));
  thrust::inclusive_scan(values.begin(), values.end(), sums.begin());
  host = sums;
  printf("scan: %d %d %d\n", host[1], host[n / 2], host[n - 1]);
}
