// Package software runs other people's programs, unmodified, on ajvm and on HotSpot. It compares
// their results and reports their times. Its tests run only under `make test-software`.
package software
