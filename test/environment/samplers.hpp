// Every distribution behind an interface of plain doubles, as built with and without fast math.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../support/parameter_roles.hpp"

namespace environment {

using support::arguments;
using support::role;

// Each draw takes its first two words from here, and any more from an engine of its own.
using leading_words = std::vector<std::uint32_t>;

struct sampler {
    std::string name;
    bool is_float;
    std::vector<role> roles;
    bool (*valid)(arguments);
    std::vector<double> (*on_device)(arguments, const leading_words&);
    std::vector<double> (*on_host)(arguments, const leading_words&);
    std::vector<double> (*by_index)(arguments, std::size_t n);
    std::vector<double> (*by_cpu_fill)(arguments, std::size_t n);  // null unless it is built
};

namespace strict {
std::vector<sampler> samplers();
}
namespace fast_math {
std::vector<sampler> samplers();
}

}  // namespace environment
