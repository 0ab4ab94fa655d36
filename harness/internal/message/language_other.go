//go:build !windows

package message

func systemLanguage() string { return "" }
