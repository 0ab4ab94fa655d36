package roster

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// role is what a column holds.
type role int

const (
	unknown    role = iota // each cell is judged by its look
	userNames              // the same, but they are mostly user names, so "Ann" is one too
	identity               // user names, student numbers or whole names
	partOfName             // first names, or last names
	noIdentity             // marks, groups, notes
)

// Headers come in the teacher's language, folded.
var (
	// "kata (4711)", "course total", "group"
	noIdentityHeader = regexp.MustCompile(`\(\d+\)$|^tfkata |grade|score|point|mark|total|bewertung|評|点|` +
		`group|gruppe|grupo|team|section|partner|tutor|note|comment|status|グループ|班|備考`)
	// "first name", "apellido(s)", "姓"
	partHeader = regexp.MustCompile(`(first|last|given|family|sur|fore|vor|nach|familien).?name|prénom|de famille|` +
		`apellido|cognome|sobrenome|(voor|achter)naam|^(first|last|姓|名|氏|名字|苗字|姓氏|セイ|メイ|성|имя|фамилия)$`)
	// "name", which is a whole name, except beside one column of first or of last names
	nameHeader = regexp.MustCompile(`^(name|nom|nombre|nome|naam|名前|이름)$`)
	// "github_username", "id number", "学籍番号"
	identityHeader = regexp.MustCompile(`user|login|github|handle|account|benutzer|anmelde|usuario|utilisateur|` +
		`(^|[ _])id\b|identif|matrikel|^(no|number|番号)\.?$|full.?name|complet|vollständig|フルネーム|氏名|姓名|` +
		`^student.?(name|number|no)?\.?$|ユーザ|学籍|学生|受講|生徒`)

	// "ann", "o'neil", "山田", "B+"
	oneWord = regexp.MustCompile(`^[\pL\pM'’+-]+$`)
	// "ann-b", as a user name is written and a first name is not
	lowerCase = regexp.MustCompile(`^[a-z-]+$`)
	// The same, or "Ann2", or "AnnLee", which few first names are
	userName = regexp.MustCompile(lowerCase.String() + `|^[\w-]*\pL\d[\w-]*$|^[A-Z][a-z]{2,}[A-Z]\w*$`)
	// "18", "17.5", "90 %", and not "20231234"
	mark   = regexp.MustCompile(`^(\d{1,3}|\d*[.,]\d+)?[^\pL\pN]*$`)
	digits = regexp.MustCompile(`^\d+$`)
	word   = regexp.MustCompile(`[\pL\pN\pM]+`)
)

// roleOf goes by the header, or else by the cells. parts counts the columns of first or last names.
func (r *Roster) roleOf(column, parts int) role {
	header, cells := r.headers[column], r.cellsIn(column)
	switch {
	case column == r.match:
		return identity
	case column == r.into, noIdentityHeader.MatchString(header):
		return noIdentity
	case partHeader.MatchString(header), parts == 1 && nameHeader.MatchString(header):
		return partOfName
	case identityHeader.MatchString(header), nameHeader.MatchString(header):
		return identity
	case 2*count(cells, userName) >= count(cells, word):
		return userNames
	}
	return unknown
}

func count(texts []string, pattern *regexp.Regexp) (matching int) {
	for _, text := range texts {
		if pattern.MatchString(text) {
			matching++
		}
	}
	return matching
}

// index finds students by what identifies them. Its keys are folded.
type index struct {
	// cells has each identity as it is written, and names each whole name in all its [spellings].
	cells, names map[string][]int
	// own has, for each student, the cells that may stand beside an identity, such as a first name.
	own map[int][]string
}

func (r *Roster) index() index {
	x := index{map[string][]int{}, map[string][]int{}, map[int][]string{}}
	parts := count(r.headers, partHeader)
	lastPart := map[int]string{}
	for column := range r.headers {
		role := r.roleOf(column, parts)
		for student, cell := range r.cellsIn(column) {
			key := fold(cell)
			isMark := (role == unknown || role == userNames) && mark.MatchString(key)
			if role == noIdentity || isMark || !word.MatchString(key) {
				continue
			}
			x.own[student] = append(x.own[student], key)
			if r.match >= 0 && column != r.match {
				continue
			}
			mayBeName := role == unknown && !lowerCase.MatchString(cell)
			// A first and a last name are neighbours among the columns of such, or else among the unknown ones.
			if role == partOfName || mayBeName && parts < 2 {
				if lastPart[student] != "" {
					x.addName(student, lastPart[student]+" "+key)
				}
				lastPart[student] = key
			}
			if role == partOfName || mayBeName && oneWord.MatchString(cell) {
				continue
			}
			x.cells[key] = append(x.cells[key], student)
			if strings.ContainsAny(key, " ,") || !hasCase(key) {
				x.addName(student, key)
			}
		}
	}
	return x
}

func (x index) addName(student int, name string) {
	for _, spelling := range spellings(name) {
		x.names[spelling] = append(x.names[spelling], student)
	}
}

// identified prefers a cell as it is written, so that the user ann-lee is not mistaken for some Ann Lee.
func (x index) identified(text string) (students []int) {
	if x.cells[text] != nil {
		return x.cells[text]
	}
	if hasCase(text) {
		return x.names[strings.Join(words(text), " ")]
	}
	for _, spelling := range spellings(text) {
		students = append(students, x.names[spelling]...)
	}
	return students
}

// mostWords bounds an identity. More are a sentence.
const mostWords = 12

// spellings gives a name with either end first, and with and without spaces: "ann lee", "annlee", "lee ann", "leeann".
func spellings(name string) (all []string) {
	parts := words(name)
	if len(parts) > mostWords {
		return nil
	}
	for i := range parts {
		turned := slices.Concat(parts[i:], parts[:i])
		all = append(all, strings.Join(turned, " "), strings.Join(turned, ""))
	}
	return all
}

func words(text string) []string { return word.FindAllString(text, -1) }

// hasCase is false of a name in Japanese, say, where a space between its parts is a matter of taste.
func hasCase(folded string) bool { return strings.ToUpper(folded) != folded }

// Moodle strips these from a name.
var stripped = strings.NewReplacer("'", "", "’", "", "`", "", `"`, "")

// fold ignores case, the width of characters, how an accent is encoded, apostrophes and extra spaces.
func fold(text string) string {
	return strings.Join(strings.Fields(stripped.Replace(cases.Fold().String(norm.NFKC.String(text)))), " ")
}
