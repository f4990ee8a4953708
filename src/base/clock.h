// Time for deadlines.
#pragma once

// Seconds since some fixed moment. It never goes back.
double clock_seconds(void);
