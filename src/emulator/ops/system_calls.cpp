#include "emulator/ops/system_calls.hpp"

#include <fmt/printf.h>

#include <charconv>
#include "emulator/platform.hpp"
#include "ptx/symbols.hpp"

namespace gpulab::emulator {
namespace {

// No field need be wider than the whole buffer.
std::string with_bounded_widths(std::string_view flags) {
  std::string bounded;
  while (!flags.empty()) {
    Index number = printf_buffer_bytes;
    const bool is_number = flags[0] >= '1' && flags[0] <= '9';
    const char* const end =
        is_number ? std::from_chars(flags.begin(), flags.end(), number).ptr : flags.data() + 1;
    bounded += is_number ? std::to_string(std::min(number, printf_buffer_bytes))
                         : std::string(1, flags[0]);
    flags.remove_prefix(end - flags.data());
  }
  return bounded;
}

// printf's arguments lie in a buffer, each aligned to its own size.
class Formatter {
 public:
  Formatter(const Caller& caller, Address arguments) : caller_(caller), next_(arguments) {}

  std::string format(std::string_view pattern) {
    std::string text;
    for (auto start = pattern.find('%');
         start != std::string_view::npos && std::ssize(text) < printf_buffer_bytes;
         start = pattern.find('%')) {
      const auto end = pattern.find_first_not_of("-+ #0123456789.*hlzjt", start + 1);
      if (end == std::string_view::npos) break;
      text.append(pattern.substr(0, start))
          .append(convert(pattern.substr(start, end - start), pattern[end]));
      pattern.remove_prefix(end + 1);
    }
    return text.append(pattern);
  }

  u32 arguments_taken() const { return taken_; }

 private:
  template <class T>
  T take() {
    next_ = round_up(static_cast<Index>(next_), sizeof(T)) + sizeof(T);
    ++taken_;
    return caller_.load<T>(next_ - sizeof(T));
  }

  std::string convert(std::string_view flags, char conversion) {
    std::string specification;
    for (const char flag : flags)
      specification += flag == '*' ? std::to_string(take<s32>()) : std::string(1, flag);
    specification = with_bounded_widths(specification) + conversion;

    const auto is_one_of = [=](std::string_view set) {
      return set.find(conversion) != std::string_view::npos;
    };
    const bool is_long = flags.find_first_of("lzjt") != std::string_view::npos;
    try {
      if (is_one_of("fFeEgGaA")) return fmt::sprintf(specification, take<double>());
      if (is_one_of("diuoxXc") && is_long) return fmt::sprintf(specification, take<s64>());
      if (is_one_of("diuoxXc")) return fmt::sprintf(specification, take<s32>());
      if (conversion == 's') return fmt::sprintf(specification, caller_.text_at(take<Address>()));
      if (conversion == 'p') return fmt::format("{:#x}", take<Address>());
    } catch (const fmt::format_error&) {
      return specification;  // Like any other that makes no sense.
    }
    return conversion == '%' ? "%" : specification;
  }

  const Caller& caller_;
  Address next_;
  u32 taken_ = 0;
};

u64 print(const Caller& caller) {
  Launch& launch = caller.warp().launch();
  const Index room = printf_buffer_bytes - std::ssize(launch.output);
  launch.effort += global_access_effort;
  if (room <= 0) return 0;
  Formatter formatter(caller, caller.argument<Address>(1));
  const std::string text = formatter.format(caller.text_at(caller.argument<Address>(0)));
  launch.output += text.substr(0, room);
  if (std::ssize(text) >= room)
    launch.output += "\n[The buffer of printf is full, so the rest is lost.]\n";
  launch.effort += std::ssize(text);
  return formatter.arguments_taken();
}

[[noreturn]] u64 fail_assertion(const Caller& caller) {
  caller.warp().halt(
      FindingKind::assertion,
      fmt::format("fails the assertion `{}`", caller.text_at(caller.argument<Address>(0))));
}

DeviceFunction function_named(const std::string& name, const CallSite& site,
                              DeviceLibrary* library) {
  if (name == "vprintf" && site.arguments.size() == 2) return print;
  if (name == "__assertfail" && !site.arguments.empty()) return fail_assertion;
  return library != nullptr ? library->function_named(name) : nullptr;
}

}  // namespace

Action decode_system_call(Reader& reader, const std::string& name, const CallSite& site) {
  if (const DeviceFunction function = function_named(name, site, reader.names().library())) {
    reader.op().leaves = name == "__assertfail";
    return [=](Warp& warp) {
      warp.launch().require_blocks_in_turn();
      for (const int lane : each(warp.active())) {
        const Caller caller(warp, lane, site);
        caller.set_result(function(caller));
      }
    };
  }
  reader.refuse("the function " + ptx::demangle(name));
}

}  // namespace gpulab::emulator
