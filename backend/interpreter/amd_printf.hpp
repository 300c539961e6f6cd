// Included in AMD's device pass. Clang turns printf into calls of these, whose own code talks to
// the host through queues. Here they pass the format and then each argument to the interpreter.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier,misc-definitions-in-headers): the device library's names
extern "C" {

// A string is passed as its address. The interpreter prints the message if is_last is not 0.
__attribute__((device)) void interpreter_append_printf_argument(unsigned long bits,
                                                                unsigned is_last);

__attribute__((device, used)) unsigned long __ockl_printf_begin(unsigned long /*version*/) {
    return 0;
}

__attribute__((device, used)) unsigned long __ockl_printf_append_string_n(unsigned long message,
                                                                          const char* text,
                                                                          unsigned long /*length*/,
                                                                          unsigned is_last) {
    interpreter_append_printf_argument(reinterpret_cast<unsigned long>(text), is_last);
    return message;
}

__attribute__((device, used)) unsigned long __ockl_printf_append_args(
    unsigned long message, unsigned count, unsigned long a0, unsigned long a1, unsigned long a2,
    unsigned long a3, unsigned long a4, unsigned long a5, unsigned long a6, unsigned is_last) {
    const unsigned long arguments[] = {a0, a1, a2, a3, a4, a5, a6};
    for (unsigned i = 0; i < count; ++i)
        interpreter_append_printf_argument(arguments[i], i + 1 == count ? is_last : 0);
    return message;
}
}
// NOLINTEND(bugprone-reserved-identifier,misc-definitions-in-headers)
