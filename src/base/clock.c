#include "base/clock.h"

#include <sys/time.h>
#include <time.h>

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

void clock_set_timer(int timer, double seconds) {
    const time_t whole = (time_t)seconds;
    const suseconds_t rest = (suseconds_t)((seconds - (double)whole) * 1e6);
    setitimer(timer, &(struct itimerval){.it_value = {whole, rest}}, NULL);
}
