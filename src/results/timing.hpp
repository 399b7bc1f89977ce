// What to make of the samples of a time.
#pragma once

#include <vector>

namespace gpulab {

// In microseconds.
struct Timing {
  double median = 0;
  double min = 0;
  double noise = 0;  // The samples' spread as a share of the median; outliers barely move it.
  std::vector<double> samples;
};

Timing summarise(std::vector<double> samples);

// Whether two medians are too close to tell apart. Separate runs drift by more than the samples of
// one would suggest, so this goes by their whole spread, and never by less than one percent.
bool are_tied(double ratio, double noise, double other_noise);

}  // namespace gpulab
