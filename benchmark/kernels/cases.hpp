// The headline benchmark: ordinary kernels on each library and engine. cases.cpp is built once for
// each library, always with fast math.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace bench {

struct kernel_case {
    std::string kernel;
    std::string library;  // "wavedice", "drop-in" or "vendor"
    std::string engine;
    std::size_t step_count;  // of one launch, summed over its threads
    int register_count;      // of a thread; 0 on the interpreter
    std::function<void()> launch;
};

struct kernel_scale {
    unsigned block_count;  // of 256 threads each
    int steps_per_thread;
};

using kernel_visitor = std::function<void(const kernel_case&)>;

void visit_native_kernels(kernel_scale scale, const kernel_visitor& visit);
void visit_drop_in_kernels(kernel_scale scale, const kernel_visitor& visit);
void visit_vendor_kernels(kernel_scale scale, const kernel_visitor& visit);

}  // namespace bench
