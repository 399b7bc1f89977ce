// Kernels that use memory in awkward ways. cases.json lists their launches.

// Turns a grey image a quarter turn clockwise.
__global__ void rotate_image(const unsigned char* in, unsigned char* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[x * height + (height - 1 - y)] = in[y * width + x];
}

// Turns planes of channels into channels side by side, with a row of the grid for each plane.
__global__ void channels_last(const float* planes, float* out, int pixels, int channels) {
  int p = blockIdx.x * blockDim.x + threadIdx.x;
  int c = blockIdx.y;
  if (p < pixels) out[p * channels + c] = planes[c * pixels + p];
}

// Counts the marks in each of five grades.
__global__ void count_grades(const int* marks, int* grades, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int mark = marks[i];
  int grade = mark >= 110 ? 0 : mark >= 90 ? 1 : mark >= 70 ? 2 : mark >= 50 ? 3 : 4;
  atomicAdd(&grades[grade], 1);
}

// Adds up the four sums that a least-squares line needs, in a grid-stride loop.
__global__ void regression_sums(const float* x, const float* y, float* sums, int n) {
  float sx = 0.0f, sy = 0.0f, sxx = 0.0f, sxy = 0.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * y[i];
  }
  atomicAdd(&sums[0], sx);
  atomicAdd(&sums[1], sy);
  atomicAdd(&sums[2], sxx);
  atomicAdd(&sums[3], sxy);
}

// A running median over windows of up to 31 samples, by insertion sort.
__global__ void running_median(const float* signal, float* out, int n, int window) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sorted[31];
  for (int k = 0; k < window; k++) {
    float v = signal[min(max(i + k - window / 2, 0), n - 1)];
    int at = k;
    while (at > 0 && sorted[at - 1] > v) {
      sorted[at] = sorted[at - 1];
      at--;
    }
    sorted[at] = v;
  }
  out[i] = sorted[window / 2];
}
