// Kernels whose time goes on moving data.

// Writes one field of each record, where a record is `stride` floats.
__global__ void set_field(float* records, float value, int stride, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) records[i * stride] = value;
}

// A random-looking permutation of 0 to 2^bits - 1.
__device__ unsigned permuted(unsigned i, int bits) {
  unsigned mask = (1u << bits) - 1;
  i = (i * 2654435761u) & mask;
  i ^= i >> (bits / 2);
  return (i * 1664525u) & mask;
}

// Sends each element to its place in a random permutation.
__global__ void scatter(const float* in, float* out, int bits) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[permuted(i, bits)] = in[i];
}

// Fetches elements from random places in a table.
__global__ void gather(const float* table, float* out, int bits) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[permuted(i, bits)];
}

// Reads rows and writes columns.
__global__ void transpose(const float* in, float* out, int rows, int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}

// Each thread writes its number as a line of 31 binary digits, a byte at a time.
__global__ void binary_lines(unsigned char* text, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int d = 0; d < 31; ++d) text[i * 32 + d] = '0' + ((i >> (30 - d)) & 1);
  text[i * 32 + 31] = '\n';
}

// Adds two vectors, an element a thread.
__global__ void add(const float* a, const float* b, float* sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

// One step of heat diffusion on a plate, by the five-point stencil.
__global__ void heat(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  int i = y * width + x;
  out[i] = in[i] + 0.2f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - 4 * in[i]);
}

// The seven-point Laplacian of a cube in double precision; a thread walks along z.
__global__ void laplacian(const double* in, double* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (int z = 1; z < n - 1; ++z) {
    int i = (z * n + y) * n + x;
    out[i] =
        in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - 6 * in[i];
  }
}

// Matrix times vector, with a thread walking along each row.
__global__ void matvec_rows(const float* a, const float* x, float* y, int rows, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int col = 0; col < cols; ++col) sum += a[row * cols + col] * x[col];
  y[row] = sum;
}

// Vector times matrix, with a thread walking down each column.
__global__ void matvec_columns(const float* a, const float* x, float* y, int rows, int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  float sum = 0;
  for (int row = 0; row < rows; ++row) sum += a[row * cols + col] * x[row];
  y[col] = sum;
}

// Each block writes a part of one column, so four blocks share each sector.
__global__ void fill_columns(double* matrix, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x, col = blockIdx.y;
  if (row < n) matrix[row * n + col] = row - col;
}
