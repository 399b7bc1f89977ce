#pragma once

#include <gtest/gtest.h>

#include <string>

namespace gpulab::test {

// Against docs/results.schema.json.
testing::AssertionResult matches_schema(const std::string& json);

}  // namespace gpulab::test
