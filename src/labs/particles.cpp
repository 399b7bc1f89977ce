#include "lab_api/attempt.hpp"

namespace gpulab::labs {
namespace {

constexpr float dt = 0.01F;

Bounded moved(double position, double velocity) { return bounded_sum({position, velocity * dt}); }

void array_of_structures(Variant& v, Index n, const auto& launch) {
  constexpr Index fields = 8;
  constexpr Index axes = 3;
  const auto particles = v.input("particles", n * fields, uniform(-1, 1));
  v.expect(particles, [=](Index i) {
    const bool is_position = i % fields < axes;
    return is_position ? moved(particles[i], particles[i + axes]) : Bounded{particles[i]};
  });
  launch(particles, dt, n);
}

void structure_of_arrays(Variant& v, Index n, const auto& launch) {
  const auto axis = [&](const std::string& name) {
    const auto position = v.input(name, n, uniform(-1, 1));
    const auto velocity = v.input("v" + name, n, uniform(-1, 1));
    v.expect(position, [=](Index i) { return moved(position[i], velocity[i]); });
    return std::pair{position, velocity};
  };
  const auto [x, vx] = axis("x");
  const auto [y, vy] = axis("y");
  const auto [z, vz] = axis("z");
  launch(x, y, z, vx, vy, vz, dt, n);
}

}  // namespace

void particles(Lab& lab) {
  const Index n = lab.integer("n");
  // Whatever the layout, the step needs six floats read and three written.
  lab.work({.bytes = n * 9 * Index{sizeof(float)}, .light_flops = 6 * n});

  lab.variant("update", [=](Variant& v) {
    const Index block = v.integer("block");
    const auto launch = [&](auto... arguments) {
      v.launch(v.kernel("update_" + v.choice("layout")), ceil_div(n, block), block, arguments...);
    };
    v.choice("layout") == "aos" ? array_of_structures(v, n, launch)
                                : structure_of_arrays(v, n, launch);
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    structure_of_arrays(v, n, [&](auto... arguments) {
      attempt.launch(v, "update", attempt.grid_over(n), arguments...);
    });
  });
}

}  // namespace gpulab::labs
