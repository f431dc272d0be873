package render

import "evloop/engine"

var diagnosisLabels = map[string]string{
	"blocking": "Blocking:", "starvation": "Starvation:", "kept-alive": "Not ended:", "deadlock": "Deadlock:",
}

type jsonDiagnosis struct {
	Kind   string         `json:"kind"`
	Text   string         `json:"text"`
	Agents []string       `json:"agents"`
	Steps  []int          `json:"steps"`
	Lines  []engine.Place `json:"lines"`
}

func jsonDiagnoses(diagnoses []engine.Diagnosis) []jsonDiagnosis {
	list := make([]jsonDiagnosis, len(diagnoses))
	for i, d := range diagnoses {
		list[i] = jsonDiagnosis{d.Kind, d.Text, d.Agents, append([]int{}, d.Steps...), append([]engine.Place{}, d.Places...)}
	}
	return list
}

func (t *table) writeDiagnoses(diagnoses []engine.Diagnosis) {
	for _, d := range diagnoses {
		t.writeLabelled(0, diagnosisLabels[d.Kind], warning, d.Text+".")
	}
}
