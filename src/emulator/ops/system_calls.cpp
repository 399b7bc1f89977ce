#include "emulator/ops/system_calls.hpp"

#include <fmt/printf.h>

#include "ptx/symbols.hpp"

namespace gpulab::emulator {
namespace {

// One thread's view of a call.
class Caller {
 public:
  Caller(Warp& warp, int lane) : warp_(warp), lane_(lane) {}

  Address address_of(FrameSlot slot) const {
    return window_middle(local_window) + warp_.paths().current().activation->frame + slot.offset;
  }

  template <class T>
  T load(Address address) const {
    const auto addresses = broadcast(address);
    return Transfer(warp_, {ptx::Space::param, AccessKind::load, sizeof(T)}, addresses, bit(lane_),
                    warp_.pc())
        .get<T>(lane_);
  }

  void store(Address address, u32 value) const {
    const auto addresses = broadcast(address);
    Transfer(warp_, {ptx::Space::param, AccessKind::store, sizeof value}, addresses, bit(lane_),
             warp_.pc())
        .put(lane_, value);
  }

  std::string text_at(Address address) const {
    if (address == 0) return "(null)";
    std::string text;
    while (const char letter = load<char>(address++)) text += letter;
    return text;
  }

 private:
  Warp& warp_;
  int lane_;
};

// printf's arguments lie in a buffer, each aligned to its own size.
class Formatter {
 public:
  Formatter(const Caller& caller, Address arguments) : caller_(caller), next_(arguments) {}

  std::string format(std::string_view pattern) {
    std::string text;
    for (auto start = pattern.find('%'); start != std::string_view::npos;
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
    specification += conversion;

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

void print(Warp& warp, const CallSite& site) {
  constexpr std::size_t most_output = 1 << 20;  // A GPU's buffer is no larger.
  std::string& output = warp.launch().output;
  for (const int lane : each(warp.active())) {
    const Caller caller(warp, lane);
    const auto pointer = [&](int k) {
      return caller.load<Address>(caller.address_of(site.arguments[k]));
    };
    Formatter formatter(caller, pointer(1));
    if (output.size() < most_output) output += formatter.format(caller.text_at(pointer(0)));
    caller.store(caller.address_of(site.results[0]), formatter.arguments_taken());
  }
}

[[noreturn]] void fail_assertion(Warp& warp, const CallSite& site) {
  const Caller caller(warp, first_lane(warp.active()));
  const auto condition = caller.load<Address>(caller.address_of(site.arguments[0]));
  warp.halt(FindingKind::assertion,
            fmt::format("fails the assertion `{}`", caller.text_at(condition)));
}

}  // namespace

Action decode_system_call(Reader& reader, const std::string& name, const CallSite& site) {
  if (name == "vprintf" && site.arguments.size() == 2 && site.results.size() == 1) {
    return [=](Warp& warp) { print(warp, site); };
  }
  if (name == "__assertfail" && !site.arguments.empty()) {
    reader.op().leaves = true;
    return [=](Warp& warp) { fail_assertion(warp, site); };
  }
  reader.refuse("the function " + ptx::demangle(name));
}

}  // namespace gpulab::emulator
