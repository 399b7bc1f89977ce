// A sparse matrix in a Matrix Market file. CHOLMOD's and Eigen's readers would not do: neither says
// at which line a file is broken.
#pragma once

#include <filesystem>
#include <vector>

#include "core/geometry.hpp"

namespace gpulab {

struct SparseMatrix {
  struct Entry {
    unsigned row, column;  // From 0.
    float value;
  };

  Index rows = 0, columns = 0;
  std::vector<Entry> entries;  // By row, with both halves of a symmetric matrix.
};

// Throws a UsageError that names the line.
SparseMatrix read_matrix_market(const std::filesystem::path& file);

}  // namespace gpulab
