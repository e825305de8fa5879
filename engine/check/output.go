package check

// Output keeps the end of what an execution prints.
type Output struct{ text []byte }

const mostOutput = 16 << 10

func (o *Output) reset() { o.text = o.text[:0] }

func (o *Output) Write(p []byte) (int, error) {
	if o.text = append(o.text, p...); len(o.text) > 2*mostOutput {
		o.text = append(o.text[:0], o.text[len(o.text)-mostOutput:]...)
	}
	return len(p), nil
}

func (o *Output) String() string { return string(o.text) }
