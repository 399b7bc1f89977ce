// cuBLAS's common calls, computed on the CPU in double precision.
#include <cublas_v2.h>
#include <cmath>
#include <numeric>

#include "os/parallel.hpp"
#include "runtime/blas_work.hpp"
#include "runtime/calls/table.hpp"
#include "runtime/copying.hpp"

namespace gpulab::runtime {
namespace {

using Numbers = std::vector<double>;

// The letter after "cublas" or "cublasI" tells.
cudaDataType type_in(const Runtime& runtime) {
  const std::string& name = runtime.call.name;
  const int letter = std::toupper(name[name[6] == 'I' ? 7 : 6]);
  return letter == 'D' ? CUDA_R_64F : letter == 'H' ? CUDA_R_16F : CUDA_R_32F;
}

DeviceMatrix vector_at(const Runtime& runtime, Address start, int count, int increment) {
  return {start, type_in(runtime), 1, std::max(count, 0), increment};
}

// One on the host is read at the call, and one on the device when the work is done.
class Scalar {
 public:
  Scalar(Runtime& runtime, Address handle, Address at, cudaDataType type)
      : place_{at, type, 1, 1, 1} {
    if (runtime.blas_handles.at(handle).takes_device_scalars) return;
    std::array<std::byte, sizeof(double)> bytes{};
    require(runtime.host.read(at, std::span(bytes).first(bytes_of(type))), cudaErrorInvalidValue,
            "alpha and beta must be the addresses of numbers on the host");
    known_ = decode_number(type, bytes.data());
  }

  double value(BlasWork& work) const { return known_ ? *known_ : work.read(place_)[0]; }

 private:
  DeviceMatrix place_;
  std::optional<double> known_;
};

Stream& stream_of(Runtime& runtime, Address handle) {
  return runtime.stream(runtime.blas_handles.at(handle).stream);
}

void compute(Runtime& runtime, Address handle, const std::function<void(BlasWork&)>& steps) {
  runtime.submit(stream_of(runtime, handle), [&runtime, steps, name = runtime.call.name](Stream&) {
    BlasWork work(runtime, name);
    steps(work);
    return std::move(work).effect();
  });
}

// A result for the host makes the call wait.
void compute_number(Runtime& runtime, Address handle, Address result, cudaDataType type,
                    const std::function<double(BlasWork&)>& number) {
  if (runtime.blas_handles.at(handle).takes_device_scalars) {
    return compute(runtime, handle, [=](BlasWork& work) {
      work.write({result, type, 1, 1, 1}, {number(work)});
    });
  }
  const auto bytes = std::make_shared<std::vector<std::byte>>(bytes_of(type));
  compute(runtime, handle,
          [=](BlasWork& work) { encode_number(type, number(work), bytes->data()); });
  runtime.wait_for(stream_of(runtime, handle));
  require(runtime.host.write(result, *bytes), cudaErrorInvalidValue,
          "the result must go to the host, unless cublasSetPointerMode says otherwise");
}

// With a factor of zero, a matrix is not read at all.
Numbers scaled(BlasWork& work, double factor, const DeviceMatrix& matrix) {
  Numbers values =
      factor == 0 ? Numbers(std::max<Index>(0, matrix.rows * matrix.cols)) : work.read(matrix);
  for (double& value : values) value *= factor;
  return values;
}

void add_scaled(BlasWork& work, double alpha, const DeviceMatrix& a, double beta,
                const DeviceMatrix& b, const DeviceMatrix& sum) {
  Numbers values = scaled(work, alpha, a);
  std::ranges::transform(values, scaled(work, beta, b), values.begin(), std::plus{});
  work.write(sum, values);
}

// C = alpha A B + beta C, where A says how many rows and B how many columns.
void multiply(BlasWork& work, double alpha, const DeviceMatrix& a, const DeviceMatrix& b,
              double beta, const DeviceMatrix& c) {
  const Numbers left = scaled(work, alpha, a);
  const Numbers right = work.read(b);
  Numbers sums = scaled(work, beta, c);
  const Index m = a.rows, depth = a.cols, n = m == 0 ? 0 : std::ssize(sums) / m;
  parallel_for(n, 16, [&](Index begin, Index end) {
    for (Index col = begin; col < end; ++col) {
      for (Index k = 0; k < depth; ++k) {
        const double factor = right[col * depth + k];
        for (Index row = 0; row < m; ++row) sums[col * m + row] += left[k * m + row] * factor;
      }
    }
  });
  work.count_flops(2 * m * n * depth);
  work.write(c, sums);
}

void gemm_typed(Runtime& runtime, Address handle, int a_op, int b_op, int m, int n, int k,
                Address alpha, Address a, cudaDataType a_type, int lda, Address b,
                cudaDataType b_type, int ldb, Address beta, Address c, cudaDataType c_type, int ldc,
                int precision) {
  const bool is_half = precision == CUBLAS_COMPUTE_16F || precision == CUDA_R_16F;
  const cudaDataType scalars = is_half                ? CUDA_R_16F
                               : c_type == CUDA_R_64F ? CUDA_R_64F
                                                      : CUDA_R_32F;
  compute(runtime, handle,
          [=, first = Scalar(runtime, handle, alpha, scalars),
           second = Scalar(runtime, handle, beta, scalars)](BlasWork& work) {
            multiply(work, first.value(work), {a, a_type, m, k, lda, a_op != CUBLAS_OP_N},
                     {b, b_type, k, n, ldb, b_op != CUBLAS_OP_N}, second.value(work),
                     {c, c_type, m, n, ldc});
          });
}

void gemm(Runtime& runtime, Address handle, int a_op, int b_op, int m, int n, int k, Address alpha,
          Address a, int lda, Address b, int ldb, Address beta, Address c, int ldc) {
  const cudaDataType type = type_in(runtime);
  gemm_typed(runtime, handle, a_op, b_op, m, n, k, alpha, a, type, lda, b, type, ldb, beta, c, type,
             ldc, type);
}

void gemm_strided(Runtime& runtime, Address handle, int a_op, int b_op, int m, int n, int k,
                  Address alpha, Address a, int lda, Index a_stride, Address b, int ldb,
                  Index b_stride, Address beta, Address c, int ldc, Index c_stride, int count) {
  const Index width = bytes_of(type_in(runtime));
  for (Index at = 0; at < count * width; at += width) {
    gemm(runtime, handle, a_op, b_op, m, n, k, alpha, a + at * a_stride, lda, b + at * b_stride,
         ldb, beta, c + at * c_stride, ldc);
  }
}

void gemv(Runtime& runtime, Address handle, int op, int m, int n, Address alpha, Address a, int lda,
          Address x, int x_step, Address beta, Address y, int y_step) {
  const cudaDataType type = type_in(runtime);
  if (op != CUBLAS_OP_N) std::swap(m, n);
  compute(runtime, handle,
          [=, first = Scalar(runtime, handle, alpha, type),
           second = Scalar(runtime, handle, beta, type)](BlasWork& work) {
            multiply(work, first.value(work), {a, type, m, n, lda, op != CUBLAS_OP_N},
                     {x, type, 1, n, x_step}, second.value(work), {y, type, 1, m, y_step});
          });
}

void geam(Runtime& runtime, Address handle, int a_op, int b_op, int m, int n, Address alpha,
          Address a, int lda, Address beta, Address b, int ldb, Address c, int ldc) {
  const cudaDataType type = type_in(runtime);
  compute(runtime, handle,
          [=, first = Scalar(runtime, handle, alpha, type),
           second = Scalar(runtime, handle, beta, type)](BlasWork& work) {
            add_scaled(work, first.value(work), {a, type, m, n, lda, a_op != CUBLAS_OP_N},
                       second.value(work), {b, type, m, n, ldb, b_op != CUBLAS_OP_N},
                       {c, type, m, n, ldc});
          });
}

void axpy(Runtime& runtime, Address handle, int n, Address alpha, Address x, int x_step, Address y,
          int y_step) {
  compute(runtime, handle,
          [factor = Scalar(runtime, handle, alpha, type_in(runtime)),
           from = vector_at(runtime, x, n, x_step), to = vector_at(runtime, y, n, y_step)](
              BlasWork& work) { add_scaled(work, factor.value(work), from, 1, to, to); });
}

void scal(Runtime& runtime, Address handle, int n, Address alpha, Address x, int step) {
  compute(runtime, handle,
          [factor = Scalar(runtime, handle, alpha, type_in(runtime)),
           vector = vector_at(runtime, x, n, step)](BlasWork& work) {
            work.write(vector, scaled(work, factor.value(work), vector));
          });
}

void dot(Runtime& runtime, Address handle, int n, Address x, int x_step, Address y, int y_step,
         Address result) {
  compute_number(
      runtime, handle, result, type_in(runtime),
      [a = vector_at(runtime, x, n, x_step), b = vector_at(runtime, y, n, y_step)](BlasWork& work) {
        const Numbers left = work.read(a);
        return std::inner_product(left.begin(), left.end(), work.read(b).begin(), 0.0);
      });
}

// nrm2, asum, amax and amin.
void measure(Runtime& runtime, Address handle, int n, Address x, int step, Address result) {
  const std::string name = runtime.call.name;
  compute_number(
      runtime, handle, result, name[6] == 'I' ? CUDA_R_32I : type_in(runtime),
      [=, vector = vector_at(runtime, x, n, step)](BlasWork& work) -> double {
        Numbers sizes = work.read(vector);
        for (double& size : sizes) size = std::abs(size);
        if (sizes.empty() || name.ends_with("asum"))
          return std::accumulate(sizes.begin(), sizes.end(), 0.0);
        if (name.ends_with("nrm2"))
          return std::sqrt(std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0));
        return 1 +
               (name.ends_with("max") ? std::ranges::max_element(sizes)
                                      : std::ranges::min_element(sizes)) -
               sizes.begin();
      });
}

void copy_matrix(Runtime& runtime, int rows, int cols, int width, Address from, int from_leading,
                 Address to, int to_leading, Address stream) {
  const bool is_packed = from_leading == rows && to_leading == rows;
  const Box box = is_packed ? Box{Index{rows} * cols * width} : Box{Index{rows} * width, cols};
  const std::string& name = runtime.call.name;
  copy(runtime, {to, Index{to_leading} * width}, {from, Index{from_leading} * width}, box,
       name.starts_with("cublasSet") ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost,
       runtime.stream(stream), name.ends_with("Async") ? Waits::no : Waits::yes);
}

}  // namespace

void add_blas_calls(CallTable& table) {
  table.add("cublasCreate", [](Runtime& runtime, Pointer<Address> handle) {
    handle.set(runtime, runtime.blas_handles.add({}));
  });
  table.add("cublasDestroy", [](Runtime& runtime, Address handle) {
    runtime.blas_handles.remove(handle);
    runtime.wait_for_device();
  });
  table.add("cublasSetStream", [](Runtime& runtime, Address handle, Address stream) {
    runtime.blas_handles.at(handle).stream = stream;
  });
  table.add("cublasSetPointerMode", [](Runtime& runtime, Address handle, int mode) {
    runtime.blas_handles.at(handle).takes_device_scalars = mode == CUBLAS_POINTER_MODE_DEVICE;
  });
  table.add("cublasSetMathMode",
            [](Runtime& runtime, Address handle) { runtime.blas_handles.at(handle); });
  table.add("cublasSetMatrix cublasGetMatrix cublasSetMatrixAsync cublasGetMatrixAsync",
            copy_matrix);
  table.add("cublasSetVector cublasGetVector cublasSetVectorAsync cublasGetVectorAsync",
            [](Runtime& runtime, int count, int width, Address from, int from_step, Address to,
               int to_step, Address stream) {
              copy_matrix(runtime, 1, count, width, from, from_step, to, to_step, stream);
            });

  table.add("cublasScopy cublasDcopy", [](Runtime& runtime, Address handle, int n, Address x,
                                          int x_step, Address y, int y_step) {
    compute(runtime, handle,
            [from = vector_at(runtime, x, n, x_step), to = vector_at(runtime, y, n, y_step)](
                BlasWork& work) { work.write(to, work.read(from)); });
  });
  table.add("cublasSscal cublasDscal", scal);
  table.add("cublasSaxpy cublasDaxpy", axpy);
  table.add("cublasSdot cublasDdot", dot);
  table.add(
      "cublasSnrm2 cublasDnrm2 cublasSasum cublasDasum cublasIsamax cublasIdamax cublasIsamin "
      "cublasIdamin",
      measure);
  table.add("cublasSgemv cublasDgemv", gemv);
  table.add("cublasSgeam cublasDgeam", geam);
  table.add("cublasSgemm cublasDgemm cublasHgemm", gemm);
  table.add("cublasSgemmStridedBatched cublasDgemmStridedBatched", gemm_strided);
  table.add("cublasGemmEx", gemm_typed);
}

}  // namespace gpulab::runtime
