/* Unbuffered. It knows %s, %d and %u for numbers that are not negative, and %02x for a byte. */
int printf(const char *format, ...);
#define fflush(stream) ((void)0)
