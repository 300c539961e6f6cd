// Formats the message of a kernel's printf, for both vendors' calling conventions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace interpreter {

struct printf_arguments {
    // Returns the bits of the next argument, which has 4 or 8 bytes.
    std::function<std::uint64_t(std::size_t bytes)> read_next;
    std::function<std::string(std::uint64_t address)> read_string;
};

// Throws a fault for an unsupported conversion, such as %n or one with a width of *.
std::string format_printf(std::string_view format, const printf_arguments& arguments);

}  // namespace interpreter
