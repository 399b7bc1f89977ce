// Three kernels in OpenCL C. twins.cu has the same ones in CUDA, line for line.

kernel void add(global const float* a, global const float* b, global float* sum, long n) {
  const long i = get_global_id(0);
  if (i < n) sum[i] = a[i] + b[i];
}

#define GROUP 256

kernel void reduce(global const float* in, global float* partials, long n) {
  local float values[GROUP];
  const int t = get_local_id(0);
  const long i = get_global_id(0);
  values[t] = i < n ? in[i] : 0.0f;
  for (int width = GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < width) values[t] += values[t + width];
  }
  if (t == 0) partials[get_group_id(0)] = values[0];
}

#define TILE 16

kernel void matmul(global const float* a, global const float* b, global float* c, long n) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const long col = get_global_id(0);
  const long row = get_global_id(1);

  float sum = 0;
  for (long start = 0; start < n; start += TILE) {
    a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0.0f;
    b_tile[y][x] = start + y < n && col < n ? b[(start + y) * n + col] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && col < n) c[row * n + col] = sum;
}
