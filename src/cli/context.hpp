// What outlasts one command in the shell.
#pragma once

#include <map>

#include "cli/shell/line_reader.hpp"
#include "results/document.hpp"
#include "worker/client.hpp"

namespace gpulab::cli {

struct Context {
  std::shared_ptr<const Course> course;  // The built-in one, or a teacher's.
  std::map<DeviceKind, Worker> workers;  // They keep devices and compiled kernels warm.
  bool has_said_why_no_gpu = false;
  std::vector<Document> documents;  // One for each command that ran something.
  std::unique_ptr<LineReader> reader;

  // The worker for that kind of device, ready with the course.
  Worker& open(const DeviceChoice& choice) {
    Worker& worker = workers[choice.kind];
    worker.open(choice, course);
    return worker;
  }

  // The shell and a quiz within it must share what has been read ahead.
  LineReader& input() {
    if (!reader) reader = open_standard_input();
    return *reader;
  }
};

// Makes a course the context's own for a while.
class CourseInUse {
 public:
  CourseInUse(Context& context, std::shared_ptr<const Course> course)
      : context_(context), before_(std::exchange(context.course, std::move(course))) {}
  CourseInUse(const CourseInUse&) = delete;
  CourseInUse& operator=(const CourseInUse&) = delete;
  ~CourseInUse() { context_.course = std::move(before_); }

 private:
  Context& context_;
  std::shared_ptr<const Course> before_;
};

}  // namespace gpulab::cli
