#include "support/schema.hpp"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "os/files.hpp"

namespace gpulab::test {

testing::AssertionResult matches_schema(const std::string& json, const std::string& file) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  const auto rules = nlohmann::json::parse(read_file(file));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(Adapter(rules), schema);

  const auto document = nlohmann::json::parse(json);
  valijson::ValidationResults errors;
  if (valijson::Validator().validate(schema, Adapter(document), &errors)) {
    return testing::AssertionSuccess();
  }
  auto failure = testing::AssertionFailure();
  for (const auto& error : errors) {
    for (const std::string& step : error.context) failure << step;
    failure << ": " << error.description << "\n";
  }
  return failure;
}

}  // namespace gpulab::test
