#include "runner/review.hpp"

#include "runner/result.hpp"

namespace gpulab {

void Review::metric(std::string name, double value, std::string unit) {
  result_.metrics.push_back({std::move(name), value, std::move(unit)});
}

void Review::note(std::string text) { result_.notes.push_back(std::move(text)); }

void Review::draw(Figure figure) { result_.figures.push_back(std::move(figure)); }

}  // namespace gpulab
