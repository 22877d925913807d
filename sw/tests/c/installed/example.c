#include <gemel.h>
#include <stdio.h>

int main(void) {
    unsigned char digest[32];
    gemel_status status = gemel_lsh(32, 256, "", 0, digest, NULL);
    if (status != GEMEL_OK) {
        fprintf(stderr, "%s\n", gemel_status_text(status));
        return 1;
    }
    for (size_t i = 0; i < sizeof digest; i++)
        printf("%02x", digest[i]);
    return 0;
}
