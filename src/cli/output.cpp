#include "cli/output.hpp"

#include <cerrno>
#include <cstring>

#include "core/text.hpp"
#include "os/files.hpp"
#include "os/interrupt.hpp"

namespace gpulab::cli {
namespace {

constexpr std::string_view standard_output = "-";

int printing_error = 0;

// A failure is kept for later, so that results are still saved.
void print_now(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0)
    printing_error = errno;
}

// The ending is required so that `--json mine.cu` can never overwrite a source.
void require_destination(const std::string& flag, const std::string& path,
                         const std::string& format, const Arguments& arguments) {
  if (!lowercase(path).ends_with("." + format)) {
    throw UsageError("{} {} must end in .{}{}", flag, path, format,
                     format == "png" ? "" : ", or be - for standard output");
  }
  if (const auto input = arguments.lab_params.find("input"); input != arguments.lab_params.end()) {
    require_distinct(path, input->second);
  }
  for (const char* option : {"FILE", "--labs", "--roster"}) {
    for (const std::string& input : arguments.values(option)) require_distinct(path, input);
  }
  require_writable(path);
}

std::optional<std::string> destination(const Arguments& arguments, const std::string& format) {
  const std::string flag = "--" + format;
  if (!arguments.has(flag)) return std::nullopt;
  std::string path = arguments.value(flag);
  if (path.empty() || path == standard_output) return std::string(standard_output);
  require_destination(flag, path, format, arguments);
  return path;
}

void save(const std::optional<std::string>& path, std::string_view content) {
  if (path == standard_output) {
    print_now(content);
  } else if (path) {
    write_file(*path, content);
  }
}

}  // namespace

void print_to(std::FILE* stream, std::string_view text) {
  if (stream == stdout) return print_now(printable(text));
  std::fputs(printable(text).c_str(), stream);
}

Option json_option() {
  return {"--json", "FILE", "Write JSON to FILE.json, or to standard output",
          Takes::optional_value};
}

Option csv_option() { return {"--csv", "FILE", "Write CSV to FILE.csv, or - for standard output"}; }

Ending reporting_errors(const std::function<Ending()>& work) try {
  return work();
} catch (const std::exception& error) {
  say_aside("{} {}\n", Terminal::of(stderr).paint(Style::bad, "error:"), error.what());
  if (dynamic_cast<const Interrupted*>(&error) != nullptr) return Ending::interrupted;
  const auto* const ours = dynamic_cast<const Error*>(&error);
  return ending_of(ours != nullptr ? ours->kind() : ErrorKind::machine);
}

void require_all_printed() {
  if (printing_error == EINTR) throw Interrupted();
  print_now("");
  if (printing_error != 0 && printing_error != EPIPE)
    throw MachineError("cannot print: {}", std::strerror(printing_error));
}

void require_new(const std::string& file, const Arguments& arguments) {
  if (std::error_code absent;
      !arguments.has("--force") && exists(std::filesystem::symlink_status(file, absent)))
    throw UsageError("{} exists already; -o names another file, and --force replaces this one",
                     file);
}

Output::Output(const Arguments& arguments)
    : json_(destination(arguments, "json")), csv_(destination(arguments, "csv")) {
  if (json_ == standard_output && csv_ == standard_output) {
    throw UsageError("--json and --csv cannot both go to standard output; name a file for one");
  }
  if (const auto picture = arguments.lab_params.find("output");
      picture != arguments.lab_params.end()) {
    require_destination("--output", picture->second, "png", arguments);
  }
}

bool Output::takes_standard_output() const {
  return json_ == standard_output || csv_ == standard_output;
}

void Output::print(std::string_view text) const {
  if (!takes_standard_output()) print_to(stdout, text);
}

void Output::save_json(std::string_view json) const { save(json_, json); }
void Output::save_csv(std::string_view csv) const { save(csv_, csv); }

}  // namespace gpulab::cli
