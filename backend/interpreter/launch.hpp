#pragma once

#include "device_memory.hpp"
#include "program.hpp"

namespace interpreter {

using extent = std::array<std::uint32_t, 3>;

// A kernel with a copy of its arguments, ready to run any number of times.
class launch {
public:
    launch(const function& kernel, extent blocks, extent threads, void* const* arguments);

    // Returns when every thread has finished, or throws the first fault.
    void run() const;

private:
    friend class warp;

    const function* kernel_;
    extent blocks_;
    extent threads_;
    // Each argument at a multiple of 16 bytes, then AMD's implicit arguments.
    std::vector<char> arguments_;
    std::vector<address_range> argument_places_;  // in arguments_
};

}  // namespace interpreter
