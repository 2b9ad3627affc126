/* What LVGL needs of a C library, so that the compiler need not come with one. */
#include <stddef.h>
void *memcpy(void *to, const void *from, size_t length);
void *memset(void *to, int value, size_t length);
