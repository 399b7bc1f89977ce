#include "runner/standalone/call_writer.hpp"

#include <fmt/ranges.h>

#include <cstring>

#include "compiler/signature.hpp"
#include "core/tokens.hpp"

namespace gpulab::standalone {
namespace {

template <class T>
T value_at(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::string stream_name(Stream stream) {
  return stream == nullptr ? "0"
                           : fmt::format("stream_{}", reinterpret_cast<std::uintptr_t>(stream));
}

std::string event_name(const Event& event) {
  return fmt::format("event_{}", reinterpret_cast<std::uintptr_t>(event.get()));
}

// As the kernel's source has them; none if they cannot be told.
std::vector<std::string> parameter_names(const Kernel& kernel) {
  const std::string name = kernel.name.substr(0, kernel.name.find('<'));
  for (const auto& [file, source] : kernel.program->sources) {
    const Tokens tokens = tokens_of(source.text());
    const auto call = std::ranges::search(tokens, Tokens{name, "("});
    if (call.empty()) continue;
    std::vector<std::string> names = split_arguments(call.back().data() + 1);
    for (std::string& each : names) each = read_declaration(each).name;
    if (names.size() == kernel.function().parameters.size()) return names;
  }
  return {};
}

// How often the `period` lines at the start are there in a row.
std::size_t repeats_of(std::span<const std::string> lines, std::size_t period) {
  std::size_t count = 1;
  while ((count + 1) * period <= lines.size() &&
         std::ranges::equal(lines.first(period), lines.subspan(count * period, period)))
    ++count;
  return count;
}

}  // namespace

void CallWriter::write(const Step& step) {
  if (const auto* launch = std::get_if<LaunchStep>(&step)) {
    std::vector<void*> pointers;
    for (const Argument& argument : launch->arguments) {
      const auto* const buffer = std::get_if<const BufferSpec*>(&argument);
      pointers.push_back(const_cast<void*>(buffer != nullptr
                                               ? static_cast<const void*>(&(*buffer)->address)
                                               : std::get<1>(argument).data()));
    }
    launch_with(nullptr, launch->shape, pointers.data());
  } else if (const auto* fill = std::get_if<FillStep>(&step)) {
    const std::string pointer = arrays_.pointer_to(fill->buffer->address);
    const Index bytes = fill->buffer->layout.bytes();
    if (fill->word == 0 || fill->word == ~0U)
      return add("CHECK(cudaMemset({}, {}, {}));", pointer, fill->word == 0 ? "0" : "0xff", bytes);
    add("CHECK(cudaMemcpy({}, std::vector<unsigned>({}, {:#x}).data(), {}, "
        "cudaMemcpyHostToDevice));",
        pointer, bytes / 4, fill->word, bytes);
  } else if (const auto* constant = std::get_if<ConstantStep>(&step)) {
    add("CHECK(cudaMemcpyToSymbol({}, {}, {}, 0, cudaMemcpyDeviceToDevice));", constant->variable,
        arrays_.pointer_to(constant->from->address), constant->from->layout.bytes());
  } else {
    std::get<HostCode>(step)(*this);
  }
}

Lines CallWriter::calls() const {
  Lines folded;
  for (std::span rest(lines_); !rest.empty();) {
    const std::size_t period = repeats_of(rest, 1) > 2 ? 1 : repeats_of(rest, 2) > 2 ? 2 : 0;
    if (period == 0) {
      folded.push_back(rest.front());
      rest = rest.subspan(1);
      continue;
    }
    const std::size_t count = repeats_of(rest, period);
    folded.push_back(fmt::format("for (int repeat = 0; repeat < {}; ++repeat) {{", count));
    for (const std::string& line : rest.first(period)) folded.push_back("  " + line);
    folded.emplace_back("}");
    rest = rest.subspan(count * period);
  }
  return folded;
}

OwnedStream CallWriter::make_stream() {
  OwnedStream made(reinterpret_cast<Stream>(++streams_), [](Stream /*stream*/) {});
  add("cudaStream_t {};", stream_name(made.get()));
  add("CHECK(cudaStreamCreateWithFlags(&{}, cudaStreamNonBlocking));", stream_name(made.get()));
  release_.push_back(fmt::format("CHECK(cudaStreamDestroy({}));", stream_name(made.get())));
  return made;
}

Event CallWriter::make_event() {
  Event made(reinterpret_cast<CUevent_st*>(++events_), [](CUevent_st* /*event*/) {});
  add("cudaEvent_t {};", event_name(made));
  add("CHECK(cudaEventCreate(&{}));", event_name(made));
  release_.push_back(fmt::format("CHECK(cudaEventDestroy({}));", event_name(made)));
  return made;
}

void CallWriter::copy(Stream stream, float* to, const float* from, Index count) {
  add("CHECK(cudaMemcpyAsync({}, {}, {} * sizeof(float), cudaMemcpyDefault, {}));", pointer_to(to),
      pointer_to(from), count, stream_name(stream));
}

void CallWriter::prefetch(Stream stream, std::span<const float> unified, Processor to) {
  add("CHECK(cudaMemPrefetchAsync{}({}, {}, {{cudaMemLocationType{}, 0}}, 0, {}));",
      CUDA_VERSION >= 13000 ? "" : "_v2", pointer_to(unified.data()), unified.size_bytes(),
      to == Processor::gpu ? "Device" : "Host", stream_name(stream));
}

void CallWriter::wait_for(Stream stream) {
  add("CHECK(cudaStreamSynchronize({}));", stream_name(stream));
}

void CallWriter::record(const Event& event, Stream stream) {
  add("CHECK(cudaEventRecord({}, {}));", event_name(event), stream_name(stream));
}

void CallWriter::make_wait(Stream stream, const Event& event) {
  add("CHECK(cudaStreamWaitEvent({}, {}));", stream_name(stream), event_name(event));
}

// The default stream cannot be captured.
HostCode CallWriter::capture(const HostCode& queue) {
  const std::string name = stream_name(stream_ = make_stream().get());
  add("cudaGraph_t graph;");
  add("cudaGraphExec_t runnable_graph;");
  add("CHECK(cudaStreamBeginCapture({}, cudaStreamCaptureModeGlobal));", name);
  queue(*this);
  add("CHECK(cudaStreamEndCapture({}, &graph));", name);
  add("CHECK(cudaGraphInstantiate(&runnable_graph, graph));");
  release_.insert(release_.end(), {"CHECK(cudaGraphExecDestroy(runnable_graph));",
                                   "CHECK(cudaGraphDestroy(graph));"});
  stream_ = nullptr;
  return [this](Host& /*host*/) { add("CHECK(cudaGraphLaunch(runnable_graph, 0));"); };
}

CUtensorMap CallWriter::tensor_map(const BoxedMatrix& boxed) {
  add("const TensorMap map_{} = tensor_map({}, {}, {}, {}, {});", ++maps_, pointer_to(boxed.matrix),
      boxed.rows, boxed.cols, boxed.pitch, boxed.box_rows);
  CUtensorMap map{};
  std::memcpy(&map, &maps_, sizeof maps_);
  return map;
}

void CallWriter::launch_with(Stream stream, const LaunchShape& shape, void** arguments) {
  constexpr Index shared_without_asking = 48 << 10;
  const Kernel& kernel = shape.kernel;
  if (std::ranges::count(kernels_, kernel.symbol, &Kernel::symbol) == 0) kernels_.push_back(kernel);
  if (shape.needs().shared_bytes > shared_without_asking) {
    add("CHECK(cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {}));",
        kernel.name, shape.dynamic_shared_bytes);
  }
  Lines geometry{as_in_cuda(shape.grid), as_in_cuda(shape.block)};
  if (shape.dynamic_shared_bytes > 0 || stream != nullptr)
    geometry.push_back(std::to_string(shape.dynamic_shared_bytes));
  if (stream != nullptr) geometry.push_back(stream_name(stream));

  const Signature signature = signature_of(kernel);
  const std::vector<std::string> names = parameter_names(kernel);
  Lines values;
  for (std::size_t k = 0; k < signature.parameters.size(); ++k) {
    const Parameter& parameter = signature.parameters[k];
    const bool is_named = !names.empty() && parameter.is_pointer == false;
    values.push_back((is_named ? "/*" + names[k] + "=*/" : "") +
                     argument_text(kernel.function().parameters[k], parameter.type, arguments[k]));
  }
  add("{}<<<{}>>>({});", kernel.name, fmt::join(geometry, ", "), fmt::join(values, ", "));
}

std::string CallWriter::argument_text(const ptx::Variable& parameter, const std::string& type,
                                      const void* value) {
  if (type.ends_with('*')) return arrays_.pointer_to(value_at<Address>(value), type);
  if (parameter.bytes() == sizeof(CUtensorMap))
    return fmt::format("map_{}", value_at<std::uintptr_t>(value));
  if (ptx::is_float(parameter.type))
    return parameter.bytes() == sizeof(float) ? fmt::format("{}", value_at<float>(value))
                                              : fmt::format("{}", value_at<double>(value));
  Index integer = 0;
  std::memcpy(&integer, value, parameter.bytes());
  return std::to_string(type == "int" ? static_cast<int>(integer) : integer);
}

}  // namespace gpulab::standalone
