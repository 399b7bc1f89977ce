#pragma once

struct Picture {
  unsigned* dwells;
  int side;
  float pixel;  // The distance between two pixels in the complex plane.
  unsigned limit;

  __device__ unsigned& at(int x, int y) const { return dwells[size_t(y) * side + x]; }

  // Returns how many steps of z = z * z + c it takes until z escapes. The intrinsics prevent fused
  // multiply-adds, so that any CPU computes exactly the same result.
  __device__ unsigned dwell(int x, int y) const {
    const float cx = __fmul_rn(x, pixel) - 1.75f, cy = __fmul_rn(y, pixel) - 1.125f;
    float zx = cx, zy = cy;
    unsigned steps = 1;
    for (; steps < limit; ++steps) {
      const float xx = __fmul_rn(zx, zx), yy = __fmul_rn(zy, zy);
      if (xx + yy > 4) break;
      zy = __fmul_rn(2 * zx, zy) + cy;
      zx = xx - yy + cx;
    }
    return steps;
  }
};
