// Time for deadlines.
#pragma once

// Seconds since some fixed moment. It never goes back.
double clock_seconds(void);

// Sets one of the ITIMER_ timers, whose signal ends the process. Zero stops it.
void clock_set_timer(int timer, double seconds);
