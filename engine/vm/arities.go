package vm

// One adapter for each number of arguments: FuncN has a result and ProcN is void.

// Func0 declares a native.
func Func0[R Value](name string, do func(*Thread) (R, error)) Native {
	return Native{name, shape(KindOf[R]()), func(t *Thread, _ frame) (uint64, error) {
		return returned(do(t))
	}}
}

// Proc0 declares a native.
func Proc0(name string, do func(*Thread) error) Native {
	return Native{name, shape('V'), func(t *Thread, _ frame) (uint64, error) {
		return 0, do(t)
	}}
}

// Func1 declares a native.
func Func1[A, R Value](name string, do func(*Thread, A) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0)))
	}}
}

// Proc1 declares a native.
func Proc1[A Value](name string, do func(*Thread, A) error) Native {
	return Native{name, shape(KindOf[A](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0))
	}}
}

// Func2 declares a native.
func Func2[A, B, R Value](name string, do func(*Thread, A, B) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1)))
	}}
}

// Proc2 declares a native.
func Proc2[A, B Value](name string, do func(*Thread, A, B) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1))
	}}
}

// Func3 declares a native.
func Func3[A, B, C, R Value](name string, do func(*Thread, A, B, C) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2)))
	}}
}

// Proc3 declares a native.
func Proc3[A, B, C Value](name string, do func(*Thread, A, B, C) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2))
	}}
}

// Func4 declares a native.
func Func4[A, B, C, D, R Value](name string, do func(*Thread, A, B, C, D) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3)))
	}}
}

// Proc4 declares a native.
func Proc4[A, B, C, D Value](name string, do func(*Thread, A, B, C, D) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3))
	}}
}

// Func5 declares a native.
func Func5[A, B, C, D, E, R Value](name string, do func(*Thread, A, B, C, D, E) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4)))
	}}
}

// Proc5 declares a native.
func Proc5[A, B, C, D, E Value](name string, do func(*Thread, A, B, C, D, E) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4))
	}}
}

// Func6 declares a native.
func Func6[A, B, C, D, E, F, R Value](name string, do func(*Thread, A, B, C, D, E, F) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5)))
	}}
}

// Proc6 declares a native.
func Proc6[A, B, C, D, E, F Value](name string, do func(*Thread, A, B, C, D, E, F) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5))
	}}
}

// Func7 declares a native.
func Func7[A, B, C, D, E, F, G, R Value](name string, do func(*Thread, A, B, C, D, E, F, G) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6)))
	}}
}

// Proc7 declares a native.
func Proc7[A, B, C, D, E, F, G Value](name string, do func(*Thread, A, B, C, D, E, F, G) error) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), 'V'), func(t *Thread, f frame) (uint64, error) {
		return 0, do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6))
	}}
}

// Func8 declares a native.
func Func8[A, B, C, D, E, F, G, H, R Value](name string, do func(*Thread, A, B, C, D, E, F, G, H) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), KindOf[H](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6), arg[H](f, 7)))
	}}
}

// Func9 declares a native.
func Func9[A, B, C, D, E, F, G, H, I, R Value](name string, do func(*Thread, A, B, C, D, E, F, G, H, I) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), KindOf[H](), KindOf[I](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6), arg[H](f, 7), arg[I](f, 8)))
	}}
}

// Func10 declares a native.
func Func10[A, B, C, D, E, F, G, H, I, J, R Value](name string, do func(*Thread, A, B, C, D, E, F, G, H, I, J) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), KindOf[H](), KindOf[I](), KindOf[J](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6), arg[H](f, 7), arg[I](f, 8), arg[J](f, 9)))
	}}
}

// Func11 declares a native.
func Func11[A, B, C, D, E, F, G, H, I, J, K, R Value](name string, do func(*Thread, A, B, C, D, E, F, G, H, I, J, K) (R, error)) Native {
	return Native{name, shape(KindOf[A](), KindOf[B](), KindOf[C](), KindOf[D](), KindOf[E](), KindOf[F](), KindOf[G](), KindOf[H](), KindOf[I](), KindOf[J](), KindOf[K](), KindOf[R]()), func(t *Thread, f frame) (uint64, error) {
		return returned(do(t, arg[A](f, 0), arg[B](f, 1), arg[C](f, 2), arg[D](f, 3), arg[E](f, 4), arg[F](f, 5), arg[G](f, 6), arg[H](f, 7), arg[I](f, 8), arg[J](f, 9), arg[K](f, 10)))
	}}
}
