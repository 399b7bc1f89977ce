#pragma once

#include <gtest/gtest.h>

#include <string>

namespace gpulab::test {

testing::AssertionResult matches_schema(const std::string& json,
                                        const std::string& file = "docs/results.schema.json");

}  // namespace gpulab::test
