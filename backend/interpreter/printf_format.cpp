#include "printf_format.hpp"

#include <bit>
#include <cstdio>

#include "program.hpp"

namespace interpreter {

namespace {

template <class Value>
std::string format_value(const std::string& specification, Value value) {
    const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
    if (length < 0) throw fault("invalid printf conversion " + specification);
    std::string text(static_cast<std::size_t>(length), '\0');
    std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
    return text;
}

// The specification runs from the % to the conversion character, as in "%.15g".
std::string format_conversion(const std::string& specification, const printf_arguments& arguments) {
    using namespace std::string_view_literals;
    const char conversion = specification.back();
    const bool is_long = specification.find_first_of("ljzt") != std::string::npos;
    if (specification == "%%") return "%";
    if (conversion == 's' && !is_long) {
        const std::uint64_t address = arguments.read_next(8);
        if (address == 0) return "(null)";
        return format_value(specification, arguments.read_string(address).c_str());
    }
    if (conversion == 'p') return format_value(specification, pointer_to(arguments.read_next(8)));
    if ("aAeEfFgG"sv.contains(conversion))
        return format_value(specification, std::bit_cast<double>(arguments.read_next(8)));
    if (!"cdiouxX"sv.contains(conversion))
        throw fault("unsupported printf conversion " + specification);
    if (is_long) return format_value(specification, arguments.read_next(8));
    return format_value(specification, static_cast<std::uint32_t>(arguments.read_next(4)));
}

}  // namespace

std::string format_printf(std::string_view format, const printf_arguments& arguments) {
    std::string message;
    for (auto start = format.find('%'); start != std::string_view::npos; start = format.find('%')) {
        const std::size_t last = format.find_first_not_of("-+ #.0123456789hljzt", start + 1);
        if (last == std::string_view::npos)
            throw fault("incomplete printf conversion " + std::string(format.substr(start)));
        message += format.substr(0, start);
        message +=
            format_conversion(std::string(format.substr(start, last + 1 - start)), arguments);
        format.remove_prefix(last + 1);
    }
    return message.append(format);
}

}  // namespace interpreter
