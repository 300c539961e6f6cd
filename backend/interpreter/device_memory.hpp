// The memory that kernels may touch. A device address is the host's address of the same byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>

namespace interpreter {

struct address_range {
    std::uint64_t start = 0;
    std::uint64_t size = 0;

    bool holds(std::uint64_t address, std::uint64_t bytes) const {
        return address - start <= size && bytes <= size - (address - start);
    }
};

inline std::uint64_t address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

inline void* pointer_to(std::uint64_t address) {
    return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

class device_memory {
public:
    // Never destroyed, since a program's static objects may free memory at exit.
    static device_memory& instance() {
        static auto* const memory = new device_memory;
        return *memory;
    }

    // Aligned as the vendors' runtimes align, and full of junk. Null if there is no room.
    void* allocate(std::size_t bytes) {
        constexpr std::size_t alignment = 256;
        if (bytes > capacity) return nullptr;
        // The gap keeps an overrun out of the next allocation.
        void* memory = std::aligned_alloc(alignment, (bytes / alignment + 2) * alignment);
        if (memory == nullptr) return nullptr;
        std::memset(memory, 0xCD, bytes);
        const std::scoped_lock lock(mutex_);
        sizes_[address_of(memory)] = bytes;
        return memory;
    }

    // False unless this is the start of an allocation.
    bool free(void* memory) {
        const std::scoped_lock lock(mutex_);
        if (sizes_.erase(address_of(memory)) == 0) return false;
        std::free(memory);
        return true;
    }

    // The last allocation that starts at or before the address.
    address_range nearest(std::uint64_t address) {
        const std::scoped_lock lock(mutex_);
        const auto above = sizes_.upper_bound(address);
        if (above == sizes_.begin()) return {};
        return {.start = std::prev(above)->first, .size = std::prev(above)->second};
    }

private:
    static constexpr std::size_t capacity = std::size_t{8} << 30;

    std::mutex mutex_;
    std::map<std::uint64_t, std::uint64_t> sizes_;
};

}  // namespace interpreter
