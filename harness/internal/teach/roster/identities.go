package roster

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tfkata/harness/internal/teach/handin"
)

// role is what a column holds.
type role int

const (
	unknown    role = iota // each cell is judged by its look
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
	// "id" or "canvas_user_id", and not "sis user id"
	canvasIDHeader = regexp.MustCompile(`^(canvas.?)?(user.?)?id$`)
	// "participant 50106" in Moodle's offline worksheet, or the word alone as a header
	participant = regexp.MustCompile(`^(?:part[ie]cipant|teilnehm|deelnem|delta[gk]|osallistuja|uczestnik|účastník|` +
		`katılımcı|katilimci|участник|учасник|参加者|参与者|參與者|참가자|참여자)\D*(\d*)$`)

	// "ann", "o'neil", "山田", "B+"
	oneWord = regexp.MustCompile(`^[\pL\pM'’+-]+$`)
	// "ann-b", as a user name is written and a first name is not
	lowerCase = regexp.MustCompile(`^[a-z-]+$`)
	// "18", "17.5", "90 %", and not "20231234"
	mark   = regexp.MustCompile(`^(\d{1,3}|\d*[.,]\d+)?[^\pL\pN]*$`)
	digits = regexp.MustCompile(`^\d+$`)
	word   = regexp.MustCompile(`[\pL\pN\pM]+`)
)

func (r *Roster) roles() []role {
	roles := make([]role, len(r.headers))
	parts := 0
	for _, header := range r.headers {
		if partHeader.MatchString(header) {
			parts++
		}
	}
	for column, header := range r.headers {
		switch {
		case column == r.match:
			roles[column] = identity
		case column == r.into, noIdentityHeader.MatchString(header):
			roles[column] = noIdentity
		case partHeader.MatchString(header), parts == 1 && nameHeader.MatchString(header):
			roles[column] = partOfName
		case identityHeader.MatchString(header), nameHeader.MatchString(header):
			roles[column] = identity
		}
	}
	return roles
}

// index finds students by what identifies them. Its keys are folded.
type index struct {
	// cells has each identity as it is written.
	cells map[string][]int
	// names has each whole name in all its [spellings].
	names map[string][]int
	// besides has what may stand beside a student's identity, but is none itself, such as a first name.
	besides map[string][]int
	// userIDs has, for each platform, the id of each student who has one.
	userIDs map[handin.Platform]map[int]string
}

func (r *Roster) index() index {
	x := index{
		cells: map[string][]int{}, names: map[string][]int{}, besides: map[string][]int{},
		userIDs: map[handin.Platform]map[int]string{handin.Moodle: {}, handin.Canvas: {}},
	}
	roles := r.roles()
	// A first and a last name are neighbours among the columns of such, or else among those of unknown headers.
	parts := slices.DeleteFunc(slices.Clone(roles), func(other role) bool { return other != partOfName })
	for student, row := range r.students {
		previous := ""
		for column, role := range roles {
			cell, key := row.cell(column), fold(row.cell(column))
			if role == noIdentity || !word.MatchString(key) || role == unknown && mark.MatchString(key) {
				continue
			}
			mayBeName := role == unknown && !lowerCase.MatchString(cell)
			mayBeHalf := role == partOfName || mayBeName && oneWord.MatchString(cell)
			counts := r.match < 0 || column == r.match
			if mayBeHalf || !counts {
				x.besides[key] = append(x.besides[key], student)
			} else {
				x.cells[key] = append(x.cells[key], student)
				x.addUserID(student, r.headers[column], key, column == r.match)
				if strings.ContainsAny(key, " ,") || !hasCase(key) {
					x.addName(student, key)
				}
			}
			if counts && (role == partOfName || mayBeName && len(parts) < 2) {
				if previous != "" {
					x.addName(student, previous+" "+key)
				}
				previous = key
			}
		}
	}
	return x
}

func (x index) addUserID(student int, header, cell string, isChosen bool) {
	if found := participant.FindStringSubmatch(cell); found != nil && found[1] != "" {
		x.userIDs[handin.Moodle][student] = found[1]
	}
	if !digits.MatchString(cell) {
		return
	}
	if isChosen || participant.MatchString(header) {
		x.userIDs[handin.Moodle][student] = cell
	}
	if isChosen || canvasIDHeader.MatchString(header) {
		x.userIDs[handin.Canvas][student] = cell
	}
}

func (x index) addName(student int, name string) {
	for _, spelling := range spellings(name) {
		x.names[spelling] = append(x.names[spelling], student)
	}
}

// mostWords bounds an identity. More are a sentence.
const mostWords = 12

// spellings gives a name with either end first, and with and without spaces: "ann lee", "annlee", "lee ann", "leeann".
func spellings(name string) (all []string) {
	words := word.FindAllString(name, -1)
	if len(words) > mostWords {
		return nil
	}
	for i := range words {
		turned := slices.Concat(words[i:], words[:i])
		all = append(all, strings.Join(turned, " "), strings.Join(turned, ""))
	}
	return all
}

// hasCase is false of a name in Japanese, say, where a space between its parts is a matter of taste.
func hasCase(folded string) bool { return strings.ToUpper(folded) != folded }

// Moodle strips these from a name.
var stripped = strings.NewReplacer("'", "", "’", "", "`", "", `"`, "")

// fold ignores case, the width of characters, how an accent is encoded, apostrophes and extra spaces.
func fold(text string) string {
	return strings.Join(strings.Fields(stripped.Replace(cases.Fold().String(norm.NFKC.String(text)))), " ")
}
