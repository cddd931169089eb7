// All that the page says, in both languages, and its example texts.

const WORDS = {
  ko: {
    tagline: "한국어 글에서 같은 대상을 가리키는 말과 생략된 주어를 찾습니다.",
    otherLanguage: "English",
    text: "분석할 글",
    placeholder: "한국어 글을 붙여 넣으세요.",
    examples: "예시",
    news: "뉴스",
    biography: "인물",
    contract: "계약서",
    chat: "대화",
    story: "이야기",
    run: "분석하기",
    threshold: "신뢰도 기준",
    thresholdNote: "기준을 높이면 확실한 연결만 남습니다.",
    noConfidence: "이 모델은 신뢰도를 매기지 않아 기준을 바꿔도 결과가 같습니다.",
    entities: "같은 대상",
    counts: (entities, dropped) => `대상 ${entities}개 · 생략된 주어 ${dropped}개`,
    working: "분석 중…",
    hint: "색칠된 말을 가리키거나 누르면 연결이 보입니다. 키보드로는 Tab과 화살표 키를 쓰세요.",
    dropped: "생략된 주어",
    confidence: "신뢰도",
    rewritten: "고쳐 쓴 글",
    copy: "복사",
    copied: "복사됨",
    subjects: "생략된 주어 넣기",
    quotations: "인용문도 고치기",
    annotate: "바꾸지 않고 덧붙이기",
    careful: "작품 제목, URL, 코드는 그대로 둡니다. 결과가 틀릴 수 있으니 확인하고 쓰세요.",
    model: "모델",
    privacy: "서버는 글을 기록하거나 보관하지 않습니다.",
    tooLong: (limit) => `글이 너무 깁니다. ${limit}자 이하로 나누어 주세요.`,
    busy: "서버에 요청이 밀려 있습니다. 잠시 뒤에 다시 시도하세요.",
    unreachable: "서버에 연결할 수 없습니다.",
  },
  en: {
    tagline: "Finds the words of a Korean text that refer to the same thing, and its dropped subjects.",
    otherLanguage: "한국어",
    text: "Your text",
    placeholder: "Paste a Korean text.",
    examples: "Examples",
    news: "News",
    biography: "Biography",
    contract: "Contract",
    chat: "Chat",
    story: "Story",
    run: "Resolve",
    threshold: "Threshold",
    thresholdNote: "A higher threshold keeps only the surer links.",
    noConfidence: "This model gives no confidence, so the threshold changes nothing.",
    entities: "Entities",
    counts: (entities, dropped) => `${entities} found · ${dropped} dropped subject${dropped === 1 ? "" : "s"}`,
    working: "Working…",
    hint: "Point at or tap a coloured word to see its chain. By keyboard, use Tab and the arrows.",
    dropped: "dropped subject",
    confidence: "confidence",
    rewritten: "Rewritten text",
    copy: "Copy",
    copied: "Copied",
    subjects: "Restore subjects",
    quotations: "Rewrite quotations",
    annotate: "Annotate only",
    careful: "Titles, URLs and code are left alone. A link can be wrong, so read the result.",
    model: "Model",
    privacy: "The server neither logs nor keeps your text.",
    tooLong: (limit) => `The text is too long. The limit is ${limit} characters.`,
    busy: "The server is busy. Try again in a moment.",
    unreachable: "The server cannot be reached.",
  },
};

const EXAMPLES = {
  news:
    "새솔전지가 군산에 새 공장을 세운다. 이 회사는 내년 봄부터 그곳에서 전기차 배터리를 만들 " +
    "계획이다. 윤서진 대표는 어제 기공식에 참석했다. 그는 주민 300명을 채용하겠다고 약속했다. " +
    "다음 달에는 협력사들도 만난다.",
  biography:
    "정약용은 1762년에 태어난 조선의 학자이다. 그는 정조의 명으로 수원 화성을 설계했다. " +
    "1801년에는 강진으로 유배되었다. 그곳에서 목민심서를 썼다. 이 책은 지금도 널리 읽힌다.",
  contract:
    '주식회사 푸른물류(이하 "회사")는 오하람(이하 "이용자")에게 창고를 빌려준다. 이용자는 매달 ' +
    "25일까지 회사에 사용료를 낸다. 또한 해당 창고를 깨끗하게 관리해야 한다.",
  chat:
    "다은: 나 어제 새 자전거 샀어.\n태오: 그거 어디서 샀어? 나도 하나 필요한데.\n" +
    "다은: 역 앞 가게에서 샀어. 너도 거기 가 봐.",
  story:
    "할머니는 장터에서 강아지 한 마리를 데려왔다. 녀석은 밤새 마루 밑에서 낑낑거렸다. " +
    "소희는 그 강아지가 가여웠다. 그녀는 몰래 방문을 열었다. 그리고 담요를 내주었다.",
};
