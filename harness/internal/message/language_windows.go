package message

import "golang.org/x/sys/windows"

// Windows keeps the user's language in a setting, not in the environment.
func systemLanguage() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}
