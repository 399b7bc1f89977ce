// gpulab: lab=spmv block=256
//
// Compute y = A * x, where A is in CSR format. The non-zeros of row r are values[k], for k from
// starts[r] up to starts[r + 1] - 1, and columns[k] is the column of each. A row has about 16.
// Add tile=N to the first line of this file if each block is to compute N rows.
//
// gpulab launches your kernel as shown below, with many different sizes.
//
//   spmv<<<(rows + tile - 1) / tile, block>>>(starts, columns, values, x, y, rows);
//
// To test your code, run `gpulab check spmv.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain spmv`.

__global__ void spmv(const unsigned* starts, const unsigned* columns, const float* values,
                     const float* x, float* y, size_t rows) {
  // Your code.
}
