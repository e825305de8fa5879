package actors

// Unpark wakes a parked thread.
type Unpark struct{}

// Interrupt wakes a thread that sleeps or waits, to look at its interrupt flag.
type Interrupt struct{}

// Timeout tells a thread that its alarm has gone off. It may come late, so the thread checks the time.
type Timeout struct{}

// Continue is what a thread sends itself when it lets others run.
type Continue struct{}

// Kill unwinds a thread when its VM closes.
type Kill struct{}
