// The kernels of the five recipes and of the quasi-random paths, each beside the same kernel on the
// best peer.
#pragma once

#include <functional>
#include <string>

namespace bench {

// The least that a kernel can move through memory, and a plain copy or memset of those bytes.
struct memory_traffic {
    double bytes_per_item = 0;
    std::function<void()> transfer;
};

// ours() and peer() each launch one kernel, which handles `items` things.
struct recipe_case {
    std::string job;  // empty for a slower form of the kernel before
    std::string kernel;
    std::size_t items;
    std::function<void()> ours;
    std::function<void()> peer;
    double peer_item_ratio = 1;   // the peer's items for the error of one of ours
    memory_traffic traffic = {};  // empty if the kernel moves next to nothing
};

struct quasi_case {
    std::string name;
    std::size_t items;
    double max_cycles;  // for an item, in the executed counts
    std::function<void()> ours;
    std::function<void()> peer;
};

// The work grows with `scale`. At 1 it suits the interpreter, and at 1024 it fills a large card.
void for_each_recipe(unsigned scale, const std::function<void(const recipe_case&)>& visit);
void for_each_quasi_case(unsigned scale, const std::function<void(const quasi_case&)>& visit);

}  // namespace bench
